"""Each exercise is two files: NAME.toml has its words and code, and NAME.py judges an answer.

NAME.py has two functions, and each is given the student's function.

- `check(function, rng)` raises a `Mistake`, or returns a sentence on what the function found.
  Its first case is always the same, so that messages hold still. The others come from `rng`.
- `chart(function)` shows what the function does. It is also run on the solution.
"""
