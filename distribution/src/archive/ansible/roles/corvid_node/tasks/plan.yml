---
# Leaves the node's settings in corvid_node_settings, and their text in corvid_node_properties.
- name: Use the release that is to run
  when: corvid_node_has_release or corvid_host_facts.current != ''
  environment:
    CORVID_RELEASE: "{{ corvid_release_name if corvid_node_has_release else '' }}"
  block:
    - name: Make the node's master key
      ansible.builtin.command:
        argv: ["{{ corvid_command }}", secret, init]
      when: not corvid_host_facts.master_key
      changed_when: true

    - name: Encrypt the secrets
      ansible.builtin.command:
        argv: ["{{ corvid_command }}", secret, encrypt, --for, "{{ corvid_config_file }}"]
        stdin: "{{ corvid_given_secrets | to_json }}"
      register: corvid_node_placeholders
      when: corvid_given_secrets | length > 0 and (corvid_host_facts.master_key or not ansible_check_mode)
      changed_when: false
      check_mode: false
      no_log: true

    - name: Make the identity of a new cluster
      ansible.builtin.command:
        argv:
          - "{{ corvid_command }}"
          - cluster
          - init
          - --json
          - "{{ corvid_node_controllers | map(attribute='id') | zip(corvid_node_controllers | map(attribute='controller')) | map('join', '@') | join(',') }}"
      register: corvid_node_new_identity
      when: inventory_hostname == corvid_controller_hosts | first | default('') and not (corvid_node_cluster_exists or corvid_node_stored_identity)
      changed_when: true

- name: Work out the settings
  ansible.builtin.set_fact:
    corvid_node_identity: "{{ corvid_node_known_identity }}"
    corvid_node_settings: >-
      {{ corvid_node_known_identity | combine(
           lookup('ansible.builtin.template', 'zookeeper.yml.j2' if corvid_is_zookeeper else 'kafka.yml.j2') | from_yaml,
           lookup('ansible.builtin.template', 'common.yml.j2') | from_yaml,
           corvid_given_settings, corvid_node_placeholders.stdout | default('{}', true) | from_json) }}
  vars:
    corvid_node_known_identity: >-
      {{ {'ansible.replicas': [3, corvid_broker_hosts | length] | min} | combine(
           (corvid_node_stored_identity
            or hostvars[corvid_controller_hosts | first | default(inventory_hostname)].corvid_node_new_identity.stdout | default('{}', true))
           | from_json) }}

- name: Write them out
  ansible.builtin.set_fact:
    corvid_node_properties: "{{ lookup('ansible.builtin.template', 'corvid.properties.j2') }}"

- name: Check the settings, and that the node's plugins resolve in the release
  ansible.builtin.command:
    argv: ["{{ corvid_command }}", start, --check, --config, "-"]
    stdin: "{{ corvid_node_properties }}"
  environment:
    CORVID_RELEASE: "{{ corvid_release_name }}"
  when: corvid_node_has_release and corvid_node_properties | trim != corvid_host_facts.config | b64decode | trim
  changed_when: false
  check_mode: false

- name: Ask the node how they differ from what it runs
  ansible.builtin.command:
    argv: ["{{ corvid_command }}", config, diff, "-", --json]
    stdin: "{{ corvid_node_properties }}"
  register: corvid_node_difference
  when: corvid_host_facts.running
  changed_when: false
  check_mode: false
