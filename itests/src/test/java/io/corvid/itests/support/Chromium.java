package io.corvid.itests.support;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The machine's Chromium, driven by Playwright. It can reach loopback alone. */
public final class Chromium implements AutoCloseable {
    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final Browser browser = playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions()
                    .setExecutablePath(Path.of(Program.run("sh", "-c", "command -v chromium")
                            .assertSucceeded()
                            .out()
                            .strip()))
                    .setArgs(List.of(
                            "--no-proxy-server",
                            "--disable-quic",
                            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));

    public Chromium() {
        PlaywrightAssertions.setDefaultAssertionTimeout(Tab.PATIENCE_MILLIS);
    }

    /** With cookies of its own. */
    public Tab open(Node node) {
        BrowserContext context = browser.newContext(new Browser.NewContextOptions()
                .setBaseURL("http://127.0.0.1:" + node.httpPort() + "/console/")
                .setTimezoneId("Europe/Berlin")
                .setViewportSize(1440, 900));
        return new Tab(context.newPage());
    }

    @Override
    public void close() {
        playwright.close();
    }
}
