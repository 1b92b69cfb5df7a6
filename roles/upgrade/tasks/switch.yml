---
- name: Require a newer release, and no unfinalized upgrade
  ansible.builtin.assert:
    that:
      - hadoop_version is version(__upgrade_from, '>')
      - not __upgrade_found.results[2].stat.exists
    fail_msg: >-
      This host has {{ __upgrade_from }}. An upgrade needs a newer hadoop_version, and the last upgrade must be finalized.
    quiet: true
  vars:
    __upgrade_from: "{{ __upgrade_found.results[1].stat.lnk_target | basename | replace('hadoop-', '') }}"

- name: Unpack the new release beside the old
  ansible.builtin.include_role:
    name: clustersmoke.hadoop.install
    tasks_from: unpack.yml

- name: Stop the daemons and switch
  ansible.builtin.shell: |
    set -e
    {{ __hadoop_control | quote }} stop
    {% if __hadoop_is_master %}
    touch {{ __hadoop_data | quote }}/upgrade-pending
    {% endif %}
    ln -sfn {{ __hadoop_release | quote }} {{ __hadoop_home | quote }}
  changed_when: true
