---
DOCUMENTATION:
  name: json
  short_description: Whether JSON, or a query of it, equals the expected value
  description: Expected text is read as JSON, and a bare word as a string. It needs the Python package jmespath for a query.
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
    query:
      description: A JMESPath query that picks the value to compare.
      type: str

EXAMPLES: |
  - name: Compare with json
    ansible.builtin.debug:
      msg: >-
        {{ '{"live": 3}' | clustersmoke.hadoop.json(3, query='live') }}

RETURN:
  _value:
    description: Whether it holds.
    type: bool
