---
- name: Find Hadoop
  clustersmoke.hadoop.run_stage:
    stage: discover
    state: "{{ __smoke_plan.state }}"

- name: Choose the client  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: assign
    state: "{{ __smoke_plan.state }}"
  register: __smoke_assigned
  run_once: true

- name: Read the cluster  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: read
    state: "{{ __smoke_plan.state }}"
  run_once: true
  delegate_to: "{{ __smoke_assigned.client | default(inventory_hostname) }}"

- name: Read each daemon's configuration
  clustersmoke.hadoop.run_stage:
    stage: survey
    state: "{{ __smoke_plan.state }}"

- name: Judge the rules  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: rules
    state: "{{ __smoke_plan.state }}"
  run_once: true
  delegate_to: "{{ __smoke_assigned.client | default(inventory_hostname) }}"

- name: Run the tests
  clustersmoke.hadoop.run_stage:
    stage: execute
    state: "{{ __smoke_plan.state }}"

- name: Read the cluster again  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: reread
    state: "{{ __smoke_plan.state }}"
  register: __smoke_reread
  run_once: true
  delegate_to: "{{ __smoke_assigned.client | default(inventory_hostname) }}"

- name: Read the logs of failing hosts  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: examine
    state: "{{ __smoke_plan.state }}"
  loop: "{{ __smoke_reread.suspects | default([]) }}"
  loop_control:
    loop_var: __smoke_suspect
  run_once: true
  delegate_to: "{{ __smoke_suspect | default(inventory_hostname) }}"

- name: Write the reports  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: conclude
    state: "{{ __smoke_plan.state }}"
  register: __smoke_concluded
  run_once: true

- name: Write or remove the baseline's copy  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: keep
    state: "{{ __smoke_plan.state }}"
  loop: "{{ __smoke_concluded.keepers | default([]) }}"
  loop_control:
    loop_var: __smoke_keeper
  run_once: true
  delegate_to: "{{ __smoke_keeper | default(inventory_hostname) }}"

- name: Keep the result  # noqa: run-once[task]
  ansible.builtin.set_fact:
    smoke_result: "{{ __smoke_concluded.result | default(smoke_result) }}"
  run_once: true

- name: Give the verdict  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: verdict
    state: "{{ __smoke_plan.state }}"
  run_once: true
