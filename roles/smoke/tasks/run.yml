---
# A task that runs once costs one process, and any other costs one for each host.
- name: Find Hadoop  # noqa: run-once[task] ignore-errors
  clustersmoke.hadoop.run_stage:
    stage: scout
    state: "{{ __smoke_plan.state }}"
  loop: "{{ __smoke_plan.scouts | default([]) }}"
  loop_control:
    loop_var: __smoke_scout
  run_once: true
  delegate_to: "{{ __smoke_scout | default(inventory_hostname) }}"
  # A failure would end the play for every host. Without this visit, the host counts as dropped.
  ignore_errors: true

- name: Visit each host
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
  register: __smoke_read
  run_once: true
  delegate_to: "{{ __smoke_assigned.client | default(inventory_hostname) }}"

- name: Read the configuration of further daemons  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: survey
    state: "{{ __smoke_plan.state }}"
  when: __smoke_read.has_surveys | default(false)
  run_once: "{{ not __smoke_read.has_surveys | default(false) }}"

- name: Judge the rules  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: rules
    state: "{{ __smoke_plan.state }}"
  run_once: true
  delegate_to: "{{ __smoke_assigned.client | default(inventory_hostname) }}"

- name: Run the tests on the client  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: execute
    state: "{{ __smoke_plan.state }}"
  when: __smoke_assigned.on_client | default(false)
  run_once: true
  delegate_to: "{{ __smoke_assigned.client | default(inventory_hostname) }}"

- name: Run the tests on each host  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: execute
    state: "{{ __smoke_plan.state }}"
  when: __smoke_assigned.on_each_host | default(false)
  run_once: "{{ not __smoke_assigned.on_each_host | default(false) }}"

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
