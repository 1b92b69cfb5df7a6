---
- name: Wait until every DataNode is live and safe mode has ended
  ansible.builtin.command:
    argv:
      - "{{ __hadoop_control }}"
      - get
      - "{{ __hadoop_scheme }}://{{ __hadoop_master }}:{{ __hadoop_port.namenode }}/jmx?qry=Hadoop:service=NameNode,name=FSNamesystemState"
  register: __start_hdfs
  changed_when: false
  until:
    - __start_hdfs.rc == 0
    - (__start_hdfs.stdout | from_json).beans[0].NumLiveDataNodes | default(0) >= __start_workers | length
    - (__start_hdfs.stdout | from_json).beans[0].FSState == 'Operational'
  retries: 60
  delay: 3

- name: Make the shared HDFS folders, once
  ansible.builtin.shell: |
    set -e
    dfs() { {{ __hadoop_control | quote }} hdfs dfs -Dfs.permissions.umask-mode=000 "$@"; }
    dfs -mkdir -p /tmp/hadoop-yarn/staging /app-logs /job-history/new /job-history/done
    dfs -chmod -R 1777 /tmp /app-logs /job-history
    {% if hadoop_system_wide | bool %}
    dfs -chown yarn:hadoop /app-logs
    dfs -chown -R mapred:hadoop /job-history
    {% endif %}
    {{ __hadoop_control | quote }} hdfs dfs -mkdir -p /user
    touch {{ __hadoop_data | quote }}/hdfs/name/folders-made
  args:
    creates: "{{ __hadoop_data }}/hdfs/name/folders-made"

- name: Start the history server
  ansible.builtin.command:
    argv: ["{{ __hadoop_control }}", start, historyserver]
  register: __start_history
  changed_when: __start_history.stdout | length > 0

- name: Wait until every NodeManager is running
  ansible.builtin.command:
    argv:
      - "{{ __hadoop_control }}"
      - get
      - "{{ __hadoop_scheme }}://{{ __hadoop_master }}:{{ __hadoop_port.resourcemanager }}/ws/v1/cluster/metrics"
  register: __start_yarn
  changed_when: false
  until:
    - __start_yarn.stdout is match('{')
    - (__start_yarn.stdout | from_json).clusterMetrics.activeNodes | default(0) >= __start_workers | length
  retries: 60
  delay: 3

- name: Wait until the history server answers
  ansible.builtin.wait_for:
    host: "{{ __hadoop_master }}"
    port: "{{ __hadoop_port.historyserver_rpc }}"
    timeout: 120
