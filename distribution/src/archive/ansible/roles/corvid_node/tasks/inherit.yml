---
- name: Copy another node's plugins
  vars:
    corvid_node_elder: "{{ corvid_broker_hosts | reject('eq', inventory_hostname) | first }}"
    corvid_node_inherited: "{{ corvid_node_bundles.stdout | from_json | rejectattr('feature') | list }}"
  block:
    - name: Make a directory for them
      ansible.builtin.tempfile:
        state: directory
      register: corvid_node_transit
      delegate_to: localhost
      become: false
      changed_when: false

    - name: List its bundles
      ansible.builtin.command:
        argv: ["{{ hostvars[corvid_node_elder].corvid_self.command }}", bundle, list, --json]
      register: corvid_node_bundles
      delegate_to: "{{ corvid_node_elder }}"
      changed_when: false

    - name: Fetch them
      ansible.builtin.fetch:
        src: "{{ item.jar }}"
        dest: "{{ corvid_node_transit.path }}/{{ item.name }}.jar"
        flat: true
      loop: "{{ corvid_node_inherited }}"
      delegate_to: "{{ corvid_node_elder }}"
      changed_when: false

    - name: Copy them
      ansible.builtin.copy:
        src: "{{ corvid_node_transit.path }}/{{ item }}.jar"
        dest: "{{ corvid_root }}/plugins/"
        owner: "{{ corvid_owner }}"
        group: "{{ corvid_group }}"
        mode: "0640"
      loop: "{{ corvid_node_inherited | map(attribute='name') | list }}"
  always:
    - name: Remove that directory
      ansible.builtin.file:
        path: "{{ corvid_node_transit.path }}"
        state: absent
      delegate_to: localhost
      become: false
      changed_when: false
