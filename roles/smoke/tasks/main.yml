---
- name: Read the suites  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: plan
    purpose: "{{ __smoke_purpose | default('smoke') }}"
  register: __smoke_plan
  run_once: true
  tags: always

- name: Run them
  ansible.builtin.import_tasks: run.yml
  when: not ansible_check_mode
  tags: always
  vars:
    __smoke_becomes: "{{ smoke_user | default('', true) | length > 0 and inventory_hostname in __smoke_plan.testers }}"
    # Module arguments hold the suites' commands and environment.
    ansible_no_target_syslog: true
