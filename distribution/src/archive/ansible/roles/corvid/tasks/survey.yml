---
- name: Look at the host
  ansible.builtin.command:
    argv: "{{ ['bash', '-s', '--'] + corvid_survey_arguments | map('string') | list }}"
    stdin: "{{ lookup('ansible.builtin.file', 'survey.sh') }}"
  vars:
    corvid_survey_arguments: >-
      {{ [corvid_root, corvid_config_dir, corvid_data_dir, corvid_log_dirs[0], corvid_java_home, corvid_user,
          corvid_bind or '127.0.0.1'] + corvid_ports }}
  register: corvid_survey
  changed_when: false
  check_mode: false

- name: Note what it has, and what the other hosts must know of it
  ansible.builtin.set_fact:
    corvid_host_facts: "{{ corvid_survey.stdout | from_json }}"
    corvid_self:
      name: "{{ inventory_hostname }}"
      id: "{{ corvid_node_id | string }}"
      command: "{{ corvid_command }}"
      host: "{{ corvid_host }}"
      controller: "{{ corvid_host }}:{{ corvid_controller_port }}"
      zookeeper: "{{ corvid_host }}:{{ corvid_zookeeper_port }}"
      server: "{{ corvid_host }}:{{ corvid_zookeeper_quorum_port }}:{{ corvid_zookeeper_election_port }}"
      addresses: "{{ [corvid_host] | product(corvid_ports) | map('join', ':') | list }}"
      security: "{{ [corvid_has_tls, corvid_has_mtls, corvid_has_kerberos] | map('string') | join }}"
      principals: >-
        {{ ([corvid_certificate_principal] if corvid_has_mtls else [])
           + (['User:' + corvid_kerberos_service] if corvid_has_kerberos else []) }}
