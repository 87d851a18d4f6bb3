---
- name: Drain the host in corvid_node, take it out of the cluster, and uninstall it
  hosts: corvid
  gather_facts: false
  any_errors_fatal: true
  become: "{{ corvid_become }}"
  roles:
    - corvid
  tasks:
    - name: Remove the node
      ansible.builtin.import_role:
        name: corvid_cluster
        tasks_from: shrink
