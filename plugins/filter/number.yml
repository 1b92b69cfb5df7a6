---
DOCUMENTATION:
  name: number
  short_description: Whether the output is one number, equal to another or inside bounds
  description: Give an expected value, bounds, or both.
  author: The clustersmoke.hadoop maintainers
  positional: expected
  options:
    _input:
      description: The output to judge.
      type: str
      required: true
    expected:
      description: The expected value.
      type: raw
      required: false
    tolerance:
      description: The greatest difference from the expected value.
      type: float
    min:
      description: The least value, included.
      type: float
    max:
      description: The greatest value, included.
      type: float

EXAMPLES: |
  - name: Compare with number
    ansible.builtin.debug:
      msg: >-
        {{ '3.1416' | clustersmoke.hadoop.number(3.14, tolerance=0.01) }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
