# A stock server logs to the console and to rolling files. One file stands for them here.
Configuration:
  Appenders:
    Console: { name: console, PatternLayout: { pattern: "[%d] %p %m (%c)%n" } }
    RollingFile:
      name: file
      fileName: "${sys:kafka.logs.dir}/server.log"
      filePattern: "${sys:kafka.logs.dir}/server.log.%d{yyyy-MM-dd-HH}"
      PatternLayout: { pattern: "[%d] %p %m (%c)%n" }
      TimeBasedTriggeringPolicy: { interval: 1 }
  Loggers:
    Root: { level: INFO, AppenderRef: [{ ref: console }, { ref: file }] }
