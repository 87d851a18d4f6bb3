---
- name: Start the node with systemd
  ansible.builtin.systemd_service:
    name: "{{ corvid_name }}"
    state: restarted
    enabled: true
    daemon_reload: true
  when: corvid_systemd | bool

- name: Start the node
  ansible.builtin.command:
    argv: ["{{ corvid_command }}", detach]
  when: not corvid_systemd | bool
  changed_when: true

- name: Wait for the node
  block:
    - name: Wait until it is ready
      ansible.builtin.command:
        argv: ["{{ corvid_command }}", status, --wait, "{{ corvid_wait_seconds | string }}"]
      register: corvid_node_status
      changed_when: false
  rescue:
    - name: Keep systemd from starting it again and again
      ansible.builtin.include_tasks: stop.yml
      when: corvid_systemd | bool and corvid_node_status.stdout | default('') == ''

    - name: Read what it said
      ansible.builtin.command:
        argv: >-
          {{ ['journalctl', '--no-pager', '--lines=20', '--unit', corvid_name] if corvid_systemd | bool
             else ['tail', '-20', corvid_data_dir ~ '/console.log'] }}
      register: corvid_node_console
      changed_when: false

    - name: Halt
      ansible.builtin.fail:
        msg: |-
          {{ inventory_hostname }} is not ready. Mend the cause, and run the playbook again: it goes on from here.
          {{ corvid_node_console.stdout }}
  always:
    # Else a later start would take a lost disk for a new cluster.
    - name: Allow no second bootstrap
      ansible.builtin.command:
        argv: [sed, -i, s/--bootstrap//, "{{ corvid_first_start_file }}"]
        removes: "{{ corvid_log_dirs[0] }}/meta.properties"
      when: corvid_is_controller and not corvid_host_facts.formatted
      changed_when: true
