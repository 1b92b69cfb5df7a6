---
- name: Remove what dead runs left behind
  clustersmoke.hadoop.run_stage:
    stage: cleanup
  register: __smoke_dead
  vars:
    ansible_become: "{{ smoke_user | default('', true) | string | length > 0 }}"
    ansible_no_target_syslog: true

- name: Say what that was
  ansible.builtin.debug:
    msg:
      Left by dead runs: "{{ __smoke_dead.removed }}"
  when: __smoke_dead.removed | length > 0
