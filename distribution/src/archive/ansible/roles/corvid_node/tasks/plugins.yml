---
- name: Bring the plugins to the host
  ansible.builtin.copy:
    src: "{{ item }}"
    dest: "{{ corvid_root }}/incoming/"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0640"
  loop: "{{ corvid_all_plugins }}"

- name: Install those that the node does not run
  ansible.builtin.command:
    argv: ["{{ corvid_command }}", bundle, install, --if-changed, "{{ corvid_root }}/incoming/{{ item }}"]
  loop: "{{ corvid_all_plugins | map('basename') | list }}"
  register: corvid_node_installation
  changed_when: corvid_node_installation.stdout is not match('Unchanged')
