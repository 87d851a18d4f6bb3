---
# What follows from the inventory.
corvid_roles: "{{ role_path | dirname }}"
corvid_unpacked: "{{ corvid_roles | dirname | dirname }}"

corvid_broker_hosts: "{{ groups.corvid_brokers | default([]) }}"
corvid_controller_hosts: "{{ groups.corvid_controllers | default([]) }}"
corvid_zookeeper_hosts: "{{ groups.corvid_zookeepers | default([]) }}"
corvid_kafka_hosts: "{{ (corvid_controller_hosts + corvid_broker_hosts) | unique }}"
corvid_is_broker: "{{ inventory_hostname in corvid_broker_hosts }}"
corvid_is_controller: "{{ inventory_hostname in corvid_controller_hosts }}"
corvid_is_zookeeper: "{{ inventory_hostname in corvid_zookeeper_hosts }}"
corvid_uses_zookeeper: "{{ corvid_zookeeper_hosts | length > 0 }}"

# ZooKeeper's servers and Kafka's nodes are each a cluster, which judges its own members.
corvid_fellows: "{{ corvid_zookeeper_hosts if corvid_is_zookeeper else corvid_kafka_hosts }}"
corvid_judges: "{{ corvid_zookeeper_hosts if corvid_is_zookeeper else corvid_broker_hosts }}"

corvid_profile_names: >-
  {{ (corvid_profiles.split(',') if corvid_profiles is string else corvid_profiles)
     | map('trim') | map('lower') | map('replace', 'secman', 'vault') | reject('in', ['plain', '']) | unique | sort }}
corvid_has_mtls: "{{ 'mtls' in corvid_profile_names }}"
corvid_has_tls: "{{ corvid_has_mtls or 'tls' in corvid_profile_names }}"
corvid_has_kerberos: "{{ 'kerberos' in corvid_profile_names }}"

# A ZooKeeper server gets only Corvid's own keys of what is meant for Kafka's nodes, and the stores' passwords.
corvid_shared_keys: "{{ 'corvid[.]|ssl[.](key|trust)store[.]' if corvid_is_zookeeper else '' }}"
corvid_given_settings: >-
  {{ corvid_settings | dict2items | selectattr('key', 'match', corvid_shared_keys) | items2dict
     | combine(corvid_zookeeper_settings if corvid_is_zookeeper else {}, corvid_host_settings) }}
corvid_given_secrets: "{{ corvid_secrets | dict2items | selectattr('key', 'match', corvid_shared_keys) | items2dict }}"
corvid_all_plugins: "{{ [] if corvid_is_zookeeper else corvid_plugins + [corvid_plugin] | select | list }}"

corvid_present_log_dirs: >-
  {{ ((corvid_host_facts.config | b64decode).splitlines() | select('match', 'log[.]dirs=') | join)[9:].split(',') | select | list }}
corvid_gains_directory: >-
  {{ corvid_host_facts.formatted and corvid_present_log_dirs | length > 0 and corvid_log_dirs | difference(corvid_present_log_dirs) | length > 0 }}

corvid_owner: "{{ 'root' if corvid_become | bool else corvid_user }}"
corvid_command: "{{ corvid_root }}/corvid"
corvid_config_file: "{{ corvid_config_dir }}/corvid.properties"
corvid_identity_file: "{{ corvid_data_dir }}/cluster.json"
corvid_first_start_file: "{{ corvid_config_dir }}/first-start"
corvid_restart_options: "{{ ['--accept-downtime'] if corvid_accept_downtime | bool else [] }}"
corvid_throttle_options: "{{ ['--throttle', corvid_throttle] if corvid_throttle else [] }}"

# Each is copied to the host's directory of configuration, under its key.
corvid_credentials:
  keystore: "{{ corvid_keystore }}"
  truststore: "{{ corvid_truststore }}"
  keytab: "{{ corvid_keytab }}"
  krb5.conf: "{{ corvid_krb5_conf }}"
  vault-ca.pem: "{{ corvid_vault_ca }}"

corvid_ports: >-
  {{ [corvid_zookeeper_port, corvid_zookeeper_quorum_port, corvid_zookeeper_election_port] if corvid_is_zookeeper else
     ([corvid_client_port, corvid_internal_port] if corvid_is_broker else [])
     + ([corvid_controller_port] if corvid_is_controller else [])
     + ([corvid_peer_port] if corvid_has_mtls else []) }}
