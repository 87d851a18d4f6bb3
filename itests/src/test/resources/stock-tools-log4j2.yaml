# Stock Kafka's tools log warnings to the console.
Configuration:
  Appenders:
    Console: { name: console, target: SYSTEM_ERR, PatternLayout: { pattern: "[%d] %p %m (%c)%n" } }
  Loggers:
    Root: { level: WARN, AppenderRef: { ref: console } }
