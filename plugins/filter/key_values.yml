---
DOCUMENTATION:
  name: key_values
  short_description: Whether two texts have the same keys and values
  description: The last field of a line is its value, and each key appears once. Numbers compare as numbers, integers exactly.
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
  - name: Compare with key_values
    ansible.builtin.debug:
      msg: >-
        {{ 'tea 883.0' | clustersmoke.hadoop.key_values('tea 883') }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
