---
- name: Look at what is installed
  ansible.builtin.stat:
    path: "{{ item }}"
  loop:
    - "{{ __hadoop_marker }}"
    - "{{ __hadoop_home }}"
    - "{{ __hadoop_data }}/hdfs/name/previous"
  register: __upgrade_found

- name: Require a cluster that this collection provisioned
  ansible.builtin.assert:
    that: __upgrade_found.results[0].stat.isreg | default(false) and __upgrade_found.results[1].stat.exists
    fail_msg: This collection provisioned no Hadoop in {{ __hadoop_root }}. Nothing was changed.
    quiet: true

- name: Require a single master
  ansible.builtin.assert:
    that: not __hadoop_is_ha
    fail_msg: This playbook cannot upgrade a highly available cluster. Nothing was changed.
    quiet: true

- name: Switch the release
  ansible.builtin.import_tasks: switch.yml
  when: __upgrade_found.results[1].stat.lnk_source != __hadoop_release

- name: Write the configuration
  ansible.builtin.import_role:
    name: clustersmoke.hadoop.configure

- name: Start the NameNode's upgrade, which stays unfinalized
  ansible.builtin.shell: |
    {{ __hadoop_control | quote }} upgrade && rm {{ __hadoop_data | quote }}/upgrade-pending
  args:
    removes: "{{ __hadoop_data }}/upgrade-pending"
  when: __hadoop_is_master

- name: Start the cluster
  ansible.builtin.import_role:
    name: clustersmoke.hadoop.start
