---
- name: Require a checksum for an archive
  ansible.builtin.assert:
    that: hadoop_archive_checksum is match('sha(256|512):[0-9a-fA-F]+$')
    fail_msg: Set hadoop_archive_checksum to sha512:HEX, from the .sha512 file of the release.
    quiet: true
  when: hadoop_archive | length > 0

- name: Prepare the archive on the controller
  delegate_to: localhost
  throttle: 1
  become: false
  vars:
    ansible_become: false
  block:
    - name: Assemble the release from Maven Central's jars
      ansible.builtin.command:
        argv:
          - "{{ role_path }}/files/assemble"
          - "{{ hadoop_version }}"
          - "{{ hadoop_maven_jobs_version }}"
          - "{{ hadoop_cache_dir }}"
      register: __install_assembly
      changed_when: "'assembled' in __install_assembly.stdout_lines"
      when: hadoop_archive | length == 0

    - name: Make the cache folder
      ansible.builtin.file:
        path: "{{ hadoop_cache_dir }}"
        state: directory
        mode: "0755"
      when: hadoop_archive | length > 0

    - name: Fetch the archive and verify its checksum
      ansible.builtin.get_url:
        url: >-
          {{ hadoop_archive if '://' in hadoop_archive else 'file://' ~ hadoop_archive | expanduser | realpath | urlencode }}
        dest: "{{ hadoop_cache_dir }}/{{ hadoop_archive_checksum | hash('sha1') }}-{{ hadoop_archive | basename }}"
        checksum: "{{ hadoop_archive_checksum }}"
        mode: "0644"
      register: __install_download
      when: hadoop_archive | length > 0

# Unpacked aside and then renamed, so that an interrupted run leaves no half release.
- name: Make a folder to unpack in
  ansible.builtin.file:
    path: "{{ __hadoop_release }}.partial"
    state: directory
    mode: "0755"

- name: Unpack the archive
  ansible.builtin.unarchive:
    src: "{{ __install_download.dest if hadoop_archive else __install_assembly.stdout_lines[0] }}"
    dest: "{{ __hadoop_release }}.partial"
    extra_opts: [--no-same-owner]

- name: Put the release in place
  ansible.builtin.shell: |
    set -e
    unpacked={{ (__hadoop_release ~ '.partial/hadoop-' ~ hadoop_version) | quote }}
    [ -x "$unpacked/bin/hadoop" ] || { echo "The archive is not the release that hadoop_version names." >&2; exit 1; }
    chmod -R go=rX "$unpacked"
    [ -e {{ __hadoop_release | quote }} ] || mv "$unpacked" {{ __hadoop_release | quote }}
    rm -r "${unpacked%/*}"
  args:
    removes: "{{ __hadoop_release }}.partial"
