---
- name: Start the JournalNodes, which the NameNode formats
  ansible.builtin.command:
    argv: ["{{ __hadoop_control }}", start, journalnode]
  register: __start_journal
  changed_when: __start_journal.stdout | length > 0
  when: "'journalnode' in __hadoop_daemons"

- name: Format the NameNode, once
  ansible.builtin.command:
    argv: ["{{ __hadoop_control }}", format]
    creates: "{{ __hadoop_data }}/hdfs/name/current"
  when: __hadoop_is_master

- name: Copy its image to the standby, once
  ansible.builtin.command:
    argv: ["{{ __hadoop_control }}", bootstrap]
    creates: "{{ __hadoop_data }}/hdfs/name/current"
  when: inventory_hostname in __hadoop_masters[1:]

# The history server exits unless its HDFS folders can be written, so it starts last.
- name: Start the daemons
  ansible.builtin.command:
    argv: "{{ [__hadoop_control, 'start'] + __hadoop_daemons | reject('eq', 'historyserver') | list }}"
  register: __start_daemons
  changed_when: __start_daemons.stdout | length > 0
  when: __hadoop_daemons | length > 0

- name: Finish on the master
  ansible.builtin.import_tasks: master.yml
  vars:
    # After an upgrade, the NameNode refuses a DataNode that --limit left running on the old release.
    __start_workers: "{{ __hadoop_workers | intersect(ansible_play_hosts) }}"
  when: __hadoop_is_master
