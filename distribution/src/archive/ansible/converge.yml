---
# The steps that install.yml, reconfigure.yml and the like share. What needs doing is read from the hosts and the
# running nodes each time, so a run that halted resumes by itself.
- name: Check and prepare every host
  hosts: corvid
  gather_facts: false
  any_errors_fatal: true
  become: "{{ corvid_become }}"
  vars:
    # Else a module's arguments, and so the secrets, would pass through a file on the host.
    ansible_pipelining: true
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

    - name: Check the host
      ansible.builtin.import_role:
        name: corvid_checks
        tasks_from: host

    - name: Put the release beside the one that runs
      ansible.builtin.import_role:
        name: corvid_release

    - name: Work out the node's configuration
      ansible.builtin.import_role:
        name: corvid_node
        tasks_from: plan

    - name: Start what does not serve, and order the rest
      ansible.builtin.import_role:
        name: corvid_cluster
        tasks_from: begin

- name: Change one node at a time
  hosts: corvid_turns
  serial: 1
  # Also halts for a host that has become unreachable, which the next line alone does not.
  max_fail_percentage: 0
  any_errors_fatal: true
  gather_facts: false
  become: "{{ corvid_become }}"
  roles:
    - corvid
  tasks:
    - name: Take the node's turn
      ansible.builtin.import_role:
        name: corvid_cluster
        tasks_from: turn

- name: Finish
  hosts: corvid
  gather_facts: false
  any_errors_fatal: true
  become: "{{ corvid_become }}"
  roles:
    - corvid
  tasks:
    - name: Ask for the cluster's health
      ansible.builtin.import_role:
        name: corvid_cluster
        tasks_from: end
