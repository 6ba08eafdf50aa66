"""Text fields whose value changes only when the user is done."""

from imgui_bundle import imgui

_typed: dict[int, str] = {}  # The text of the field that is being typed in, by its id.


def draft_field(label: str, value: str, width: float = -1.0, hint: str = "", flags: int = 0) -> str:
    """Shows `value` until it is typed in. Gives the text as it stands, which may be half done."""
    key = imgui.get_id(label)
    imgui.set_next_item_width(width)
    _, typed = imgui.input_text_with_hint(label, hint, _typed.pop(key, value), flags)
    if imgui.is_item_active():
        _typed[key] = typed
    return typed


def text_field(label: str, value: str, width: float = -1.0, hint: str = "") -> str:
    """It changes on Enter or on leaving."""
    typed = draft_field(label, value, width, hint)
    return typed if imgui.is_item_deactivated_after_edit() else value


def list_field(label: str, parts: list[str], hint: str = "") -> list[str]:
    """With commas between them."""
    shown = ", ".join(parts)
    typed = text_field(label, shown, hint=hint)
    return parts if typed == shown else list(filter(None, map(str.strip, typed.replace("，", ",").split(","))))
