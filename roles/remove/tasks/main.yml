---
- name: Look for the mark of a provisioned host
  ansible.builtin.stat:
    path: "{{ __hadoop_marker }}"
  register: __remove_marker

- name: Say that there is nothing to remove
  ansible.builtin.debug:
    msg: This collection provisioned nothing in {{ __hadoop_root }}, so nothing is removed.
  when: not __remove_marker.stat.isreg | default(false)

- name: Remove what was provisioned
  when: __remove_marker.stat.isreg | default(false)
  block:
    - name: Stop the daemons and their containers, and remove the baseline's copies and the accounts that were created
      ansible.builtin.script:
        cmd: >-
          dismantle {{ __hadoop_control | quote }} {{ __hadoop_data | quote }} {{ __hadoop_marker | quote }}
          {{ __hadoop_port.namenode_rpc }} {{ __hadoop_masters | map('quote') | join(' ') }}
      changed_when: true

    - name: Remove the files
      ansible.builtin.file:
        path: "{{ item }}"
        state: absent
      loop: "{{ ([__hadoop_profile] if hadoop_system_wide | bool else []) + [__hadoop_root] }}"
