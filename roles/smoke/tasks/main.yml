---
- name: Forget any earlier result  # noqa: run-once[task]
  ansible.builtin.set_fact:
    smoke_result: &unfinished
      verdict: incomplete
      partial: true
      headline: "INCOMPLETE: the run has not finished"
      failures: []
      counts: {failed: 0, error: 0, warned: 0, passed: 0, skipped: 0}
      report: ""
  run_once: true
  tags: always

- name: Forget it in the statistics too  # noqa: run-once[task]
  ansible.builtin.set_stats:
    data: {smoke_result: *unfinished}
    aggregate: false
  run_once: true
  tags: always

- name: Read the suites  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: plan
    mode: "{{ __smoke_mode | default('smoke') }}"
  register: __smoke_plan
  run_once: true
  tags: always

- name: Require the play's first host  # noqa: run-once[task]
  ansible.builtin.fail:
    msg: >-
      Nothing was run: `when` on the role kept the play's first host out of it.
      Give the role every host of the play, or a play of its own.
  when: __smoke_plan is skipped
  run_once: "{{ __smoke_plan is not skipped }}"
  any_errors_fatal: true
  tags: always

- name: Run them
  ansible.builtin.import_tasks: run.yml
  when: not ansible_check_mode
  tags: always
  vars:
    # This only makes become available. Each stage chooses the user, or none.
    ansible_become: "{{ smoke_user | default('', true) | string | length > 0 or __smoke_plan.has_users | default(false) }}"
    # Module arguments hold the suites' commands and environment.
    ansible_no_target_syslog: true
