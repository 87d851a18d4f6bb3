---
- name: Stop and uninstall every node, keeping its data unless corvid_delete_data is true
  hosts: corvid
  gather_facts: false
  become: "{{ corvid_become }}"
  roles:
    - corvid
  tasks:
    - name: Survey the host
      ansible.builtin.import_role:
        name: corvid
        tasks_from: survey

    - name: Uninstall the node
      ansible.builtin.import_role:
        name: corvid_node
        tasks_from: uninstall
