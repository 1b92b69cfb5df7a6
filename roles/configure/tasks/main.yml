---
- name: Require a provisioned host, and find its Java
  ansible.builtin.shell: |
    [ -e {{ __hadoop_marker | quote }} ] || { echo "This collection did not install this Hadoop." >&2; exit 1; }
    java=$(command -v {{ (hadoop_java_home ~ '/bin/java' if hadoop_java_home else 'java') | quote }}) ||
      { echo "Java is missing: install it, or set hadoop_java_home." >&2; exit 1; }
    dirname "$(dirname "$(readlink -f "$java")")"
  register: __configure_java
  changed_when: false
  check_mode: false

- name: Make the configuration folder
  ansible.builtin.file:
    path: "{{ __hadoop_conf }}"
    state: directory
    mode: "0755"

- name: Write the site files
  ansible.builtin.template:
    src: site.xml.j2
    dest: "{{ __hadoop_conf }}/{{ item }}.xml"
    mode: "0644"
  loop: [core-site, hdfs-site, yarn-site, mapred-site, capacity-scheduler]

- name: Write the TLS files
  ansible.builtin.template:
    src: site.xml.j2
    dest: "{{ __hadoop_conf }}/{{ item }}.xml"
    mode: "{{ '0640' if item == 'ssl-server' else '0644' }}"
    group: "{{ 'hadoop' if hadoop_system_wide | bool else omit }}"
  diff: false
  loop: [ssl-client, ssl-server]
  when: __hadoop_is_secure

- name: Write the other files
  ansible.builtin.template:
    src: "{{ item.path | basename }}.j2"
    dest: "{{ item.path }}"
    mode: "{{ item.mode | default('0644') }}"
  loop:
    - path: "{{ __hadoop_conf }}/hadoop-env.sh"
    - path: "{{ __hadoop_conf }}/log4j.properties"
    - path: "{{ __hadoop_conf }}/racks.txt"
    - path: "{{ __hadoop_control }}"
      mode: "0755"
  loop_control:
    label: "{{ item.path | basename }}"

- name: Put the client on the PATH of login shells
  ansible.builtin.copy:
    content: |
      export HADOOP_CONF_DIR={{ __hadoop_conf | quote }}
      export PATH="$PATH":{{ __hadoop_home | quote }}/bin
    dest: "{{ __hadoop_profile }}"
    mode: "0644"
  when: hadoop_system_wide | bool
