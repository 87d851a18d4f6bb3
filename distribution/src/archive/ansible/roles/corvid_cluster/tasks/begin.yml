---
- name: Ask whether the nodes may restart, and in which order
  ansible.builtin.command:
    argv: "{{ [corvid_command, 'cluster', 'health', '--may-roll', '--wait', '60', '--json'] + corvid_restart_options }}"
  register: corvid_cluster_rolling
  when: corvid_host_facts.running
  changed_when: false
  failed_when: false
  check_mode: false

- name: Note the answer
  ansible.builtin.set_fact:
    corvid_cluster_verdict: "{{ {'judged': false} | combine(corvid_cluster_rolling.stdout | default('{}', true) | from_json) }}"

- name: Ask which of Kafka's settings can change with no restart
  ansible.builtin.import_tasks: defaults.yml
  vars:
    corvid_cluster_dry_run: true

# With nobody serving, there is no service to keep up, and the nodes need each other to start.
- name: Decide how the node changes
  ansible.builtin.set_fact:
    corvid_cluster_restarts: "{{ corvid_cluster_restart_keys }}"
    corvid_cluster_starts_now: >-
      {{ not corvid_cluster_is_newcomer
         and (not corvid_host_facts.running or corvid_host_facts.awaits_secret
              or (corvid_cluster_witnesses | length == 0 and corvid_cluster_restart_keys | length > 0)) }}

- name: Refuse restarts that would cost downtime
  ansible.builtin.fail:
    msg: "Nothing was restarted. {{ corvid_cluster_obstacles | join(' ') | replace('--accept-downtime', '-e corvid_accept_downtime=true') }}"
  vars:
    corvid_cluster_obstacles: "{{ hostvars[corvid_cluster_witness.name].corvid_cluster_verdict.obstacles }}"
  when:
    - corvid_cluster_restarts | length > 0 and corvid_cluster_witnesses | length > 0
    # Starting the nodes that are down may be the remedy. Each restart asks again.
    - corvid_fellows | map('extract', hostvars, 'corvid_cluster_starts_now') | select | list | length == 0
    - corvid_cluster_obstacles | length > 0

- name: Change those of Kafka's settings that need no restart
  ansible.builtin.import_tasks: defaults.yml
  vars:
    corvid_cluster_dry_run: false

- name: Enrol a node that has no data
  ansible.builtin.include_role:
    name: corvid_node
    tasks_from: enrol
  when: not (corvid_host_facts.formatted or corvid_host_facts.first_start)

- name: Start the nodes that do not serve
  ansible.builtin.include_tasks: restart.yml
  when: corvid_cluster_starts_now | bool and not ansible_check_mode

- name: Line the nodes up, with a new one last
  ansible.builtin.add_host:
    name: "{{ item }}"
    groups: corvid_turns
  loop: "{{ lookup('ansible.builtin.template', 'order.j2').split() }}"
  changed_when: false
