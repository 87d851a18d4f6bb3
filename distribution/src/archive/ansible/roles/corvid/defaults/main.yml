---
# What an inventory may set. Each host also needs corvid_node_id. docs/ansible.md explains them.

# Files on the machine that runs Ansible.
corvid_archive: "{{ corvid_unpacked }}.tar.gz"
corvid_plugins: []
corvid_libs: []
corvid_keystore: ""
corvid_truststore: ""
corvid_keytab: ""
corvid_krb5_conf: ""
corvid_vault_ca: ""

# The node.
corvid_profiles: [plain]
corvid_features: "{{ ['audit-log'] if corvid_uses_zookeeper else ['audit-log', 'metrics'] }}"
corvid_admins: []
corvid_settings: {}
corvid_zookeeper_settings: {}
corvid_host_settings: {}
corvid_secrets: {}
corvid_rack: ""
corvid_realm: ""
corvid_heap: 1G
corvid_environment: {}

# Its addresses.
corvid_host: "{{ ansible_host | default(inventory_hostname) }}"
corvid_bind: "{{ corvid_host }}"
corvid_client_port: 9092
corvid_controller_port: 9093
corvid_internal_port: 9094
corvid_peer_port: 8443
corvid_http_listener: "http://127.0.0.1:{{ 8079 if corvid_is_zookeeper else 8080 }}"
corvid_zookeeper_port: 2181
corvid_zookeeper_quorum_port: 2888
corvid_zookeeper_election_port: 3888

# Its principals.
corvid_certificate_principal: "User:CN={{ corvid_host }}"
corvid_kerberos_service: "{{ 'zookeeper' if corvid_is_zookeeper else 'kafka' }}"
corvid_kerberos_principal: "{{ corvid_kerberos_service }}/{{ corvid_host }}@{{ corvid_realm }}"

# Its host.
corvid_become: true
corvid_name: "{{ 'corvid-zookeeper' if corvid_is_zookeeper else 'corvid' }}"
corvid_user: "{{ corvid_name }}"
corvid_group: "{{ corvid_user }}"
corvid_java_home: ""
corvid_root: "/opt/{{ corvid_name }}"
corvid_config_dir: "/etc/{{ corvid_name }}"
corvid_data_dir: "/var/lib/{{ corvid_name }}"
corvid_log_dirs: ["{{ corvid_data_dir }}/{{ 'zookeeper' if corvid_is_zookeeper else 'kafka' }}"]
corvid_unit_dir: /etc/systemd/system
corvid_systemd: "{{ corvid_host_facts.systemd }}"

# What the checks demand.
corvid_open_files: 100000
corvid_map_count: 65530
corvid_free_gigabytes: 10
corvid_clock_seconds: 5

# One run.
corvid_node: ""
corvid_node_is_lost: false
corvid_plugin: ""
corvid_wait_seconds: 900
corvid_accept_downtime: false
corvid_delete_data: false
corvid_throttle: ""
