"""`export` and `map`: a profile into a server's file, and the meaning of a private fork's keys."""

import argparse
from pathlib import Path

from sandbox.features.knockback.files.config_text import read_config
from sandbox.features.knockback.files.key_maps import (
    find_server,
    keys_at,
    likely_current,
    likely_place,
    map_beside,
    map_text,
    parse_map,
)
from sandbox.features.knockback.files.profiles import profile_table, read_settings
from sandbox.features.knockback.files.server_writing import server_text
from sandbox.features.knockback.files.servers import FROM_THE_TOP, GENERIC
from sandbox.features.knockback.jobs.shared_options import (
    AddJob,
    add_destination,
    add_source,
    check_destination,
    report,
    save,
    source_profile,
    written,
)
from sandbox.files.errors import SceneError
from sandbox.files.outputs import add_force_argument, guarded_output
from sandbox.files.writing import write_file
from sandbox.scene.schema.values import suggestion
from sandbox.terminal.console import print_warnings
from sandbox.text import tr


def add_jobs(add: AddJob) -> None:
    export = add("export", _export, tr("Write a profile into a server's file, and keep the rest of the file."))
    export.add_argument("profile", metavar="PROFILE")
    add_source(export)
    add_destination(export)
    mapping = add("map", _map, tr("Say once what the keys of a private fork or plugin mean."), server=False)
    mapping.add_argument("file", type=Path, metavar="FILE")
    text = tr("what a key means; fill in the others in the map")
    mapping.add_argument("--keys", dest="meanings", action="append", default=[], metavar="KEY=SETTING,…", help=text)
    mapping.add_argument("--place", help=tr("the table of the settings, such as knockback.profiles.*"))
    mapping.add_argument("--friction-multiplies", action="store_true", help=tr("0.5 halves the velocity, and not 2"))
    mapping.add_argument("--fixed", default="", metavar="KEY=VALUE,…", help=tr("settings that have no key"))
    mapping.add_argument("-o", "--output", type=Path, metavar="MAP", help=tr("by default FILE.map.toml"))
    add_force_argument(mapping)


def _export(args: argparse.Namespace) -> int:
    profile = source_profile(args)
    if args.output:
        check_destination(args)
        report(args, {"file": str(args.output), "profile": profile_table(profile)}, save(args, profile))
        return 0
    text, remarks = server_text(profile, find_server(args.server) or GENERIC, args.name)
    print_warnings(remarks)
    report(args, {"text": text, "profile": profile_table(profile)}, text.splitlines())
    return 0


def _map(args: argparse.Namespace) -> int:
    config, args.output = read_config(args.file), args.output or map_beside(args.file)
    place = likely_place(config) if args.place is None else args.place
    meanings = dict.fromkeys(keys_at(config, place), "")
    if not meanings:
        problem = tr('There are no numbers at "{place}".', place=place)
        raise SceneError(problem, str(args.file), fix=tr("Name the table of the settings with --place."))
    for key, _, setting in (pair.partition("=") for text in args.meanings for pair in text.split(",") if pair):
        if key not in meanings and not key.startswith(FROM_THE_TOP):
            raise SceneError(tr('There is no key "{key}".', key=key), str(args.file), fix=suggestion(key, meanings))
        meanings[key] = setting
    frame = (place, likely_current(config, place), args.friction_multiplies)
    if given := {key: setting for key, setting in meanings.items() if setting}:
        parse_map(map_text(*frame, given), args.output)
    text = map_text(*frame, meanings, read_settings(args.fixed))
    with guarded_output(args.output, "key map", args.force):
        write_file(args.output, text)
    blank = [key for key, setting in meanings.items() if not setting]
    notes = [tr("Open it, and say what these keys mean: {keys}.", keys=", ".join(blank))] * bool(blank)
    report(args, {"file": str(args.output), "text": text, "blank": blank}, [*written(args), *notes])
    return 0
