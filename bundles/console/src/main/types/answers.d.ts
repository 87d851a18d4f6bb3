// What the routes in io.corvid.console.api answer.

type Markup = import("preact").ComponentChildren;
type Params = Record<string, string | number | boolean | null | undefined>;
type Tone = "good" | "warn" | "bad" | "plain" | "accent";

type Right =
  | "view"
  | "read-messages"
  | "produce"
  | "answer-proposals"
  | "edit-topics"
  | "reset-offsets"
  | "delete"
  | "control"
  | "set-quotas"
  | "inspect"
  | "audit"
  | "administer";

interface Session {
  user: string;
  roles: string[];
  hasPassword: boolean;
  rights: Partial<Record<Right, string[]>>;
  cluster: string;
  features: string[];
}
interface Listing<T> {
  total: number;
  page: number;
  pageSize: number;
  rows: T[];
  caveat?: string | null;
}

interface Faults {
  offline: number;
  underMinIsr: number;
  underReplicated: number;
}
interface TopicFigures {
  name: string;
  partitions: number;
  replicas: number;
  faults: Faults;
  records: number;
  bytes: number;
  rate: number;
}
interface TopicRow extends TopicFigures {
  internal: boolean;
  policies: string[];
}
interface Partition {
  id: number;
  leader: number;
  replicas: number[];
  inSync: number[];
  offsets: { start: number; end: number } | null;
  bytes: number;
}
interface Setting {
  name: string;
  value: string | null;
  own: boolean;
  help: string | null;
}
interface Topic {
  name: string;
  id: string;
  internal: boolean;
  partitions: Partition[];
  settings: Setting[] | null;
  policies: string[];
  groups: { group: string; state: string; lag: number }[];
}

interface Content {
  format: string;
  size: number;
  text: string;
  shortened: boolean;
  schema: string | null;
  note: string | null;
}
interface Message {
  partition: number;
  offset: number;
  timestamp: number;
  key: Content;
  value: Content;
  headers: { name: string; value: Content }[];
  headerCount: number;
}
interface Found {
  messages: Message[];
  cursor: Record<string, number>;
  more: boolean;
  scanned: number;
  ends: Record<string, number>;
  offline: number[];
  undecoded: boolean;
}
interface Place {
  partition: number;
  offset: number;
}

interface GroupRow {
  name: string;
  type: string;
  state: string;
  topics: string[];
  topicCount: number;
  lag: number;
  rate: number;
}
interface Position {
  topic: string;
  partition: number;
  offset: number | null;
  end: number | null;
  lag: number | null;
  ageMillis: number | null;
  client: string | null;
}
interface Group {
  name: string;
  type: string;
  state: string;
  coordinator: number;
  internal: boolean;
  members: { id: string; client: string; host: string; partitions: number }[];
  positions: Position[];
}
interface Move {
  topic: string;
  partition: number;
  from: number | null;
  to: number;
  end: number;
}

interface Disk {
  path: string;
  online: boolean;
  freeBytes: number;
  totalBytes: number;
}
interface Broker {
  id: number;
  address: string;
  rack: string | null;
  up: boolean;
  leaders: number;
  replicas: number;
  disks: Disk[];
}
interface Quorum {
  leader: number;
  epoch: number;
  voters: { id: number; lag: number; inTouch: boolean }[];
}
interface Point {
  millis: number;
  produced: number;
  consumed: number;
  lag: number | null;
  bytesIn: number | null;
  bytesOut: number | null;
}
interface Overview {
  millis: number;
  concerns: { severity: "CRITICAL" | "WARNING"; text: string; page: string | null }[];
  totals: { topics: number; partitions: number; groups: number; bytes: number; lag: number };
  nodes: { brokers: Broker[]; quorum: Quorum | null; history: Point[] | null } | null;
  busiest: TopicFigures[];
  furthestBehind: GroupRow[];
}

interface Version {
  version: number;
  id: number;
  schemaType: string;
  schema: string;
  ts: number;
  references?: { name: string; subject: string; version: number }[];
}
interface Proposal {
  proposal: string;
  state: string;
  proposer: string;
  ts: number;
  schema: string;
  approvedBy?: string[];
  waitingFor?: string[];
  rejections?: Record<string, string>;
}
interface Subject {
  name: string;
  versions: number[];
  shown: Version | null;
  compatibility: string;
  consumers: string[];
  proposals: Proposal[];
}
interface Verdict {
  is_compatible: boolean;
  messages?: string[];
  differences?: { version: number; path: string; description: string; remedy: string; breaking: boolean }[];
}

interface Acl {
  principal: string;
  effect: string;
  operation: string;
  type: string;
  resource: string;
  prefix: boolean;
  host: string;
}
interface RecordPolicy {
  topic: string;
  policies: string[];
  options: Record<string, string>;
  refusedBatches: number;
}
interface Quota {
  entity: Record<string, string | null>;
  limits: Record<string, number>;
}
interface User {
  name: string;
  hasPassword: boolean;
  roles: string[];
}
interface Ruling {
  principal: string;
  allowed: boolean;
  authorizer: string;
  rule: string;
}
interface AuditEvent {
  id: string;
  time: string;
  type: string;
  subject: string;
  data: { principal: string; client: string; outcome: string; error: string | null; via?: string; count?: number };
}

interface ConnectorRow {
  name: string;
  type: string;
  state: string;
  tasks: number;
  running: number;
  failed: number;
}
interface Connector {
  name: string;
  type: string;
  parts: { task: number | null; state: string; worker: string; trace: string | null }[];
  settings: Record<string, string> | null;
}
interface Flow {
  flow: string;
  healthy: boolean;
  paused: boolean;
  faults: string[];
  source: { answers: boolean; surveyedAt: string; lagRecords: number; lagMs: number; failedOverAt?: string | null };
  topics: { topic: string; targetTopic: string; lagRecords: number; lagMs: number }[];
  findings: { losses: string[]; differences: string[] };
}
interface Archive {
  name: string;
  running: boolean;
  paused: boolean;
  surveyedAt: string;
  problems: string[];
  topics: {
    topic: string;
    id: string;
    state: string;
    partitions: number;
    records: number;
    bytes: number;
    lag: number;
    gaps: number;
  }[];
  restore?: { stage: string; node: string; written: number; total: number; summary: string; warnings: string[] } | null;
}
interface Wiring {
  packages: Record<string, string[]>;
  services: Record<string, string[]>;
  publishes: string[];
}
interface Bundles {
  status: {
    ready: boolean;
    version: string;
    features: string[];
    checks: { bundle: string; state: string; detail: string }[];
    problems: string[];
  };
  bundles: { name: string; version: string; state: string; origin: string; feature: string | null }[];
  wiring: Record<string, Wiring>;
}

interface Answers {
  "GET login": { password: boolean; listener: boolean; invited: boolean };
  "GET session": Session;
  "GET overview": Overview;
  "GET topics": Listing<TopicRow>;
  "GET topic": Topic;
  "POST messages": Found;
  "GET message": Message;
  "POST message": Place;
  "POST message/copy": Place;
  "GET groups": Listing<GroupRow>;
  "GET group": Group;
  "POST group/reset/preview": Move[];
  "GET schemas": Listing<{ name: string; type: string; version: number; id: number; proposals: number }>;
  "GET schema": Subject;
  "GET schema/differences": { left: string | null; right: string | null }[];
  "POST schema/check": Verdict;
  "GET acls": Listing<Acl>;
  "GET explain": Ruling;
  "GET policies": { records: RecordPolicy[] | null; access: string | null };
  "GET quotas": Listing<Quota>;
  "GET users": Listing<User>;
  "GET audit": { total: number; events: string[]; gap: string | null };
  "GET connectors": Listing<ConnectorRow>;
  "GET connector": Connector;
  "GET mirrors": { flows: Flow[]; warnings: string[] };
  "GET archives": { archives: Archive[] };
  "GET bundles": Bundles;
}
