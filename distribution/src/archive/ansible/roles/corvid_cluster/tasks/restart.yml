---
- name: Stop the node
  ansible.builtin.include_role:
    name: corvid_node
    tasks_from: stop
  when: corvid_host_facts.running

- name: Write its files
  ansible.builtin.import_role:
    name: corvid_node
    tasks_from: write

- name: Start it
  ansible.builtin.import_role:
    name: corvid_node
    tasks_from: start
