---
DOCUMENTATION:
  name: ignore_whitespace
  short_description: Whether two texts have the same words in the same order
  description: Words are separated by any whitespace, so C(a 1 2) is not C(a 12).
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
      required: true

EXAMPLES: |
  - name: Compare with ignore_whitespace
    ansible.builtin.debug:
      msg: >-
        {{ ' a  1 ' | clustersmoke.hadoop.ignore_whitespace('a 1') }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
