---
- name: Stop and uninstall every node, keeping its data unless corvid_delete_data is true
  hosts: corvid
  gather_facts: false
  become: "{{ corvid_become }}"
  vars:
    corvid_action: uninstall
  roles:
    - corvid
  tasks:
    - name: Check the inventory
      ansible.builtin.import_role:
        name: corvid_checks
        tasks_from: inventory

    - name: Survey the host
      ansible.builtin.import_role:
        name: corvid
        tasks_from: survey

    - name: Uninstall the node
      ansible.builtin.import_role:
        name: corvid_node
        tasks_from: uninstall
