---
# What a site's own tasks would do to one host in an HDFS rolling upgrade.
- name: Move this host to the new release
  become: true
  vars:
    ansible_user: admin
    ansible_pipelining: true
  block:
    - name: Unpack it
      ansible.builtin.include_role:
        name: clustersmoke.hadoop.install
        tasks_from: unpack.yml

    - name: Stop the daemons and switch
      ansible.builtin.shell: |
        set -e
        cd /opt/hadoop-test
        [ {{ inventory_hostname }} = master ] || ./control hdfs dfsadmin -shutdownDatanode localhost:9867 upgrade
        ./control stop
        ln -sfn "$PWD/releases/hadoop-{{ hadoop_version }}" current
        {{ sabotage[inventory_hostname] | default('') }}
      changed_when: true

    - name: Write the configuration
      ansible.builtin.include_role:
        name: clustersmoke.hadoop.configure

    # A worker's daemons start in the background, as systemd would start them.
    - name: Start the daemons
      ansible.builtin.shell: |
        set -e
        cd /opt/hadoop-test
        if [ {{ inventory_hostname }} = master ]; then
          ./control upgrade -rollingUpgrade started
          ./control start resourcemanager
        else
          (sleep 5; ./control start) > /dev/null 2>&1 < /dev/null &
        fi
      changed_when: true
