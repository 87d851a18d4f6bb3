---
# A running node takes up new certificates by itself.
- name: Copy the credentials
  ansible.builtin.copy:
    src: "{{ item.value }}"
    dest: "{{ corvid_config_dir }}/{{ item.key }}"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0440"
  loop: "{{ corvid_credentials | dict2items | selectattr('value') | list }}"
  diff: false

- name: Copy the libraries
  ansible.builtin.copy:
    src: "{{ item }}"
    dest: "{{ corvid_root }}/libs/"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0640"
  loop: "{{ corvid_libs }}"

- name: Allow one start to format a directory that is new
  ansible.builtin.copy:
    content: --join
    dest: "{{ corvid_first_start_file }}"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0640"
  when: corvid_gains_directory

- name: Write the configuration
  ansible.builtin.copy:
    content: "{{ item.content }}"
    dest: "{{ item.dest }}"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0640"
  loop:
    - {dest: "{{ corvid_config_file }}", content: "{{ corvid_node_properties }}"}
    - {dest: "{{ corvid_config_dir }}/environment", content: "{{ lookup('ansible.builtin.template', 'environment.j2') }}"}
  loop_control:
    label: "{{ item.dest }}"

- name: Write the unit
  ansible.builtin.template:
    src: corvid.service.j2
    dest: "{{ corvid_unit_dir }}/{{ corvid_name }}.service"
    mode: "0644"
  register: corvid_node_unit

- name: Verify the unit, where no systemd will load it now
  ansible.builtin.command:
    argv: [systemd-analyze, verify, --man=no, "{{ corvid_unit_dir }}/{{ corvid_name }}.service"]
  when: corvid_node_unit.changed and corvid_host_facts.analyzer and not corvid_systemd | bool # noqa: no-handler
  changed_when: false

- name: Switch to the release
  ansible.builtin.file:
    src: "releases/{{ corvid_release_name }}"
    dest: "{{ corvid_root }}/current"
    state: link
    follow: false
  when: corvid_release_name != corvid_host_facts.current and not ansible_check_mode
