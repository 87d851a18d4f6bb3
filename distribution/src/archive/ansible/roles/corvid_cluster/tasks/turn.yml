---
- name: Restart the node
  when: (corvid_cluster_restarts | length > 0 or corvid_cluster_is_newcomer) and not corvid_cluster_starts_now | bool
  block:
    - name: Say why it restarts
      ansible.builtin.debug:
        msg: "{{ corvid_cluster_restarts | join(', ') | replace('ansible.launch', 'the release or its launch') or 'It is new' }}"
      changed_when: true

    - name: Ask the cluster, and restart it
      ansible.builtin.include_tasks: "{{ corvid_cluster_step }}"
      loop: "{{ [] if ansible_check_mode else (['ask.yml'] if corvid_host_facts.running else []) + ['restart.yml'] }}"
      loop_control:
        loop_var: corvid_cluster_step

- name: Change it as it runs
  when: ansible_check_mode and corvid_host_facts.current != ''
        or not (ansible_check_mode or corvid_cluster_restarts or corvid_cluster_is_newcomer or corvid_cluster_starts_now | bool)
  block:
    - name: Write its files
      ansible.builtin.import_role:
        name: corvid_node
        tasks_from: write

    - name: Have it read them
      ansible.builtin.command:
        argv: ["{{ corvid_command }}", config, reload]
      when: corvid_cluster_difference.live | default([]) | length > 0
      changed_when: true

# Also where nothing was restarted: an earlier run may have halted here.
- name: Wait until it has caught up
  ansible.builtin.command:
    argv: "{{ [corvid_command, 'cluster', 'health', '--returned'] + corvid_cluster_waiting }}"
  changed_when: false

- name: Let no later start format its storage
  ansible.builtin.file:
    path: "{{ corvid_first_start_file }}"
    state: absent
  when: corvid_host_facts.first_start or not corvid_host_facts.formatted or corvid_gains_directory

- name: Install its plugins
  ansible.builtin.include_role:
    name: corvid_node
    tasks_from: plugins
  when: corvid_all_plugins | length > 0 and (corvid_host_facts.current != '' or not ansible_check_mode)
