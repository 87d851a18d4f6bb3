---
- name: Stop the node with systemd
  ansible.builtin.systemd_service:
    name: "{{ corvid_name }}"
    state: stopped
  when: corvid_systemd | bool

- name: Stop the node
  ansible.builtin.command:
    argv: ["{{ corvid_command }}", stop]
  when: not corvid_systemd | bool
  changed_when: true
