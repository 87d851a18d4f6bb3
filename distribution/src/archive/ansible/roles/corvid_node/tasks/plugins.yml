---
- name: Bring the plugins to the host
  ansible.builtin.copy:
    src: "{{ item }}"
    dest: "{{ corvid_root }}/incoming/"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0640"
  loop: "{{ corvid_all_plugins }}"

# A jar is kept only once the running node has taken it, so one that failed is tried again by the next run.
- name: Install those that are new
  ansible.builtin.copy:
    src: "{{ corvid_root }}/incoming/{{ item }}"
    remote_src: true
    dest: "{{ corvid_root }}/plugins/{{ item }}"
    validate: "{{ corvid_command }} bundle install %s"
    owner: "{{ corvid_owner }}"
    group: "{{ corvid_group }}"
    mode: "0640"
  loop: "{{ corvid_all_plugins | map('basename') | list }}"
  when: not ansible_check_mode
