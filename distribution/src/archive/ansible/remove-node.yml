---
- name: Drain the host in corvid_node, take it out of the cluster, and uninstall it
  hosts: corvid
  gather_facts: false
  any_errors_fatal: true
  become: "{{ corvid_become }}"
  vars:
    corvid_action: remove
  roles:
    - corvid
  tasks:
    - name: Check the inventory
      ansible.builtin.import_role:
        name: corvid_checks
        tasks_from: inventory

    - name: Remove the node
      ansible.builtin.import_role:
        name: corvid_cluster
        tasks_from: shrink
