---
- name: Identify the archive
  ansible.builtin.stat:
    path: "{{ corvid_archive }}"
    checksum_algorithm: sha256
    follow: true
    get_mime: false
    get_attributes: false
  register: corvid_release_archive
  when: corvid_action == 'update' or groups.corvid | map('extract', hostvars, ['corvid_host_facts', 'current']) | reject | list | length > 0
  delegate_to: localhost
  become: false
  run_once: true # noqa: run-once[task]

- name: Refuse to go on without it
  ansible.builtin.fail:
    msg: There is no archive {{ corvid_archive }}. Set corvid_archive to the whole path of the .tar.gz.
  when: corvid_release_archive is not skipped and not corvid_release_archive.stat.exists

# Two builds of one version are two releases.
- name: Choose the release
  ansible.builtin.set_fact:
    corvid_release_name: >-
      {{ corvid_host_facts.rollback if corvid_action == 'rollback'
         else corvid_host_facts.current if corvid_host_facts.current and corvid_action != 'update'
         else corvid_archive | basename | regex_replace('[.]tar[.]gz$|[^\w.-]', '')
              ~ '-' ~ corvid_release_archive.stat.checksum[:12] }}

- name: Refuse to give a new node another release than the cluster's
  ansible.builtin.fail:
    msg: "The cluster runs {{ corvid_release_others | join(' and ') }}. Set corvid_archive to that, and not to {{ corvid_release_name }}."
  vars:
    corvid_release_others: "{{ groups.corvid | map('extract', hostvars, ['corvid_host_facts', 'current']) | select | unique | list }}"
  when:
    - corvid_release_others | length > 0 and not corvid_host_facts.current
    - corvid_release_name[-12:] not in corvid_release_others | map('regex_replace', '.*-', '')

# On every host at once, so that a rollback also undoes an update that halted. After such a one, the link is right already.
- name: Remember the release to roll back to
  ansible.builtin.file:
    src: "releases/{{ corvid_host_facts.current }}"
    dest: "{{ corvid_root }}/rollback"
    state: link
    follow: false
  register: corvid_release_way_back
  when:
    - corvid_action == 'update' and corvid_release_name != corvid_host_facts.current
    - groups.corvid | map('extract', hostvars, ['corvid_host_facts', 'current']) | unique | list | length == 1

- name: Make the node's user
  when: not corvid_host_facts.user
  block:
    - name: Make its group
      ansible.builtin.group:
        name: "{{ corvid_group }}"
        system: true

    - name: Make the user
      ansible.builtin.user:
        name: "{{ corvid_user }}"
        group: "{{ corvid_group }}"
        system: true
        home: "{{ corvid_data_dir }}"
        create_home: false
        shell: /usr/sbin/nologin

# The node can read its code and its configuration, and write neither.
- name: Make the directories of code and configuration
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0750"
  loop: "{{ [corvid_root, corvid_config_dir] + [corvid_root] | product(['releases', 'plugins', 'incoming', 'libs']) | map('join', '/') | list }}"

- name: Make the directories of data
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    owner: "{{ corvid_user }}"
    group: "{{ corvid_group }}"
    mode: "0700"
  loop: "{{ [corvid_data_dir] + corvid_log_dirs }}"

- name: Write the node's command
  ansible.builtin.template:
    src: corvid.j2
    dest: "{{ corvid_command }}"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0750"

- name: Unpack the release
  ansible.builtin.include_tasks: unpack.yml
  when: corvid_release_name not in corvid_host_facts.releases
