---
lab_folder: "{{ lookup('ansible.builtin.env', 'XDG_CACHE_HOME') or lookup('ansible.builtin.env', 'HOME') ~ '/.cache' }}/clustersmoke/lab"
lab_container: clustersmoke-{{ ansible_host | default(inventory_hostname) }}

# The controller has no route to the containers' network, so SSH runs over `podman exec`.
lab_proxy: podman exec -i {{ lab_container }} /usr/sbin/sshd -i
ansible_ssh_common_args: -o ProxyCommand={{ lab_proxy | quote }} -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR
ansible_paramiko_proxy_command: "{{ lab_proxy }}"
ansible_host_key_checking: false
ansible_private_key_file: "{{ lab_folder }}/key"
ansible_user: tester
ansible_python_interpreter: /usr/bin/python3

# A release archive in place of the Maven assembly.
hadoop_version: "{{ lookup('ansible.builtin.env', 'LAB_VERSION') or '3.5.0' }}"
hadoop_archive: "{{ lookup('ansible.builtin.env', 'LAB_ARCHIVE') }}"
hadoop_archive_checksum: "{{ lookup('ansible.builtin.env', 'LAB_ARCHIVE_CHECKSUM') }}"

hadoop_daemon_heap_mb: 384
hadoop_node_memory_mb: 3072
hadoop_capacity_scheduler:
  yarn.scheduler.capacity.root.queues: default,reports
  yarn.scheduler.capacity.root.default.capacity: 90
  yarn.scheduler.capacity.root.reports.capacity: 10
