import random


def mutations(original, alphabet, count, seed=1):
    """Copies of bytes or text with up to three parts changed, cut, dropped or repeated."""
    generator = random.Random(seed)
    for _ in range(count):
        mutant = original
        for _ in range(generator.randint(1, 3)):
            at, pick = generator.randrange(len(mutant) + 1), generator.randrange(len(alphabet))
            head, tail, other = mutant[:at], mutant[at:], alphabet[pick : pick + 1]
            changed = head + other + tail[1:]
            mutant = generator.choice(
                [changed] * 6 + [head, head + tail[1:], head + other + tail, head + tail[:9] + tail]
            )
        yield mutant
