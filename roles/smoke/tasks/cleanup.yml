---
- name: Remove what dead runs left behind
  clustersmoke.hadoop.dead_runs:
    hdfs_dir: "{{ smoke_hdfs_dir }}"
    environment: "{{ smoke_environment }}"
    principal: "{{ smoke_principal }}"
    keytab: "{{ smoke_keytab }}"
    trust_store: "{{ smoke_trust_store }}"
  become: "{{ smoke_user | default('', true) | length > 0 }}"
  become_user: "{{ smoke_user | default('root', true) }}"
  register: __smoke_dead
  vars:
    ansible_no_target_syslog: true

- name: Say what that was
  ansible.builtin.debug:
    msg:
      Left by dead runs: "{{ __smoke_dead.removed }}"
      Drop by hand any table, topic or znode whose name starts with: "{{ __smoke_dead.names }}"
  when: __smoke_dead.removed | length > 0
