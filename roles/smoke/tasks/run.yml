---
- name: Find Hadoop
  clustersmoke.hadoop.run_stage:
    stage: discover
    state: "{{ __smoke_plan.state }}"
  become: "{{ __smoke_becomes }}"
  become_user: "{{ smoke_user | default('root', true) }}"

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
  become: "{{ __smoke_assigned.user | length > 0 }}"
  become_user: "{{ __smoke_assigned.user | default('root', true) }}"

- name: Read each daemon's configuration
  clustersmoke.hadoop.run_stage:
    stage: survey
    state: "{{ __smoke_plan.state }}"
  become: "{{ __smoke_becomes }}"
  become_user: "{{ smoke_user | default('root', true) }}"

- name: Judge the rules  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: rules
    state: "{{ __smoke_plan.state }}"
  run_once: true
  delegate_to: "{{ __smoke_assigned.client | default(inventory_hostname) }}"
  become: "{{ __smoke_assigned.user | length > 0 }}"
  become_user: "{{ __smoke_assigned.user | default('root', true) }}"

- name: Run the tests
  clustersmoke.hadoop.run_stage:
    stage: execute
    state: "{{ __smoke_plan.state }}"
  become: "{{ __smoke_becomes }}"
  become_user: "{{ smoke_user | default('root', true) }}"

- name: Write the reports  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: report
    state: "{{ __smoke_plan.state }}"
  run_once: true

- name: Give the verdict  # noqa: run-once[task]
  clustersmoke.hadoop.run_stage:
    stage: verdict
    state: "{{ __smoke_plan.state }}"
  run_once: true
