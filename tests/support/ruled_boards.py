"""Seeded boards with every option that bears on their segment counts."""

from functools import partial

import numpy as np
from generated import boards
from hypothesis import strategies as st

from fastgrid import Direction

RULES = st.fixed_dictionaries({"outside": st.booleans(), "diagonal": st.booleans()})


def one_way_cells(rng, shape, share):
    return np.where(rng.random(shape) < share, rng.integers(256, size=shape), 255)


def thin_walls(rng, shape):
    """Walls between cells, which forbid a step both ways."""
    exits = np.full(shape, 255)
    east, south = rng.random((2, *shape)) < 0.1
    exits[east] &= ~Direction.E.bit
    exits[:, 1:][east[:, :-1]] &= ~Direction.W.bit
    exits[south] &= ~Direction.S.bit
    exits[1:][south[:-1]] &= ~Direction.N.bit
    return exits


def one_way_streets(rng, shape):
    rows = rng.choice([0, Direction.E.bit, Direction.W.bit], (shape[0], 1))
    return 255 & ~rows & ~rng.choice([0, Direction.S.bit, Direction.N.bit], shape[1])


EXITS = {
    "none": lambda rng, shape: None,
    "a few doors": partial(one_way_cells, share=0.02),
    "many doors": partial(one_way_cells, share=0.3),
    "any": partial(one_way_cells, share=1),
    "thin walls": thin_walls,
    "streets": one_way_streets,
}


@st.composite
def ruled_boards(draw):
    """A board, every option that bears on its segments, and a generator."""
    (blocked, rng), rules = draw(boards()), draw(RULES)
    rules["exits"] = EXITS[draw(st.sampled_from(["none", *EXITS]))](rng, blocked.shape)
    rules["cut_corners"] = rules["diagonal"] and draw(st.booleans())
    rules["blocked_ends"] = draw(st.sampled_from([True, True, False]))
    return blocked, rules, rng
