package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.SelectOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The console in a browser. Closing it checks that no script has failed, and none has broken the page's policy. */
public final class Tab implements AutoCloseable {
    static final double PATIENCE_MILLIS = 1000.0 * Long.getLong("poll.seconds", 120);

    private final Page page;
    private final List<String> complaints = new ArrayList<>();

    Tab(Page page) {
        this.page = page;
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(complaints::add);
        page.onDialog(dialog -> {
            complaints.add("A script has run: " + dialog.message());
            dialog.dismiss();
        });
        page.onConsoleMessage(message -> {
            // Chromium logs each refusal, such as that before the login.
            if (message.type().equals("error") && !message.text().startsWith("Failed to load resource")) {
                complaints.add(message.text());
            }
        });
    }

    public Page page() {
        return page;
    }

    /** Goes through the form that a shared link leads to. */
    public Tab logIn(String user, String address) {
        page.navigate(address);
        fill("Name", user).fill("Password", Console.PASSWORD).click("Log in");
        return sees(page.locator("aside"), user);
    }

    public Tab go(String address) {
        page.navigate(address);
        return this;
    }

    /** What a user can reach: the dialog on top, or else the page. */
    private Locator front() {
        return page.locator("dialog[open], body").last();
    }

    public Tab fill(String label, String value) {
        front().getByLabel(label, new Locator.GetByLabelOptions().setExact(true))
                .fill(value);
        return this;
    }

    public Tab choose(String label, String option) {
        front().getByLabel(label, new Locator.GetByLabelOptions().setExact(true))
                .selectOption(new SelectOption().setLabel(option));
        return this;
    }

    public Locator button(String name) {
        return front().getByRole(
                        AriaRole.BUTTON,
                        new Locator.GetByRoleOptions().setName(name).setExact(true));
    }

    public Tab click(String button) {
        button(button).first().click();
        return this;
    }

    public Tab follow(String link) {
        front().getByRole(
                        AriaRole.LINK,
                        new Locator.GetByRoleOptions().setName(link).setExact(true))
                .first()
                .click();
        return this;
    }

    public Tab press(String... keys) {
        Stream.of(keys).forEach(page.keyboard()::press);
        return this;
    }

    /** Waits until the page has each of these texts. */
    public Tab sees(String... texts) {
        return sees(page.locator("body"), texts);
    }

    private Tab sees(Locator part, String... texts) {
        Stream.of(texts).forEach(text -> PlaywrightAssertions.assertThat(part).containsText(text));
        return this;
    }

    /** Waits until the page lacks this text. */
    public Tab lacks(String text) {
        PlaywrightAssertions.assertThat(page.locator("main")).not().containsText(text);
        return this;
    }

    /** Leaves a picture in {@code itests/target/screenshots}. */
    public Tab photograph(String name) {
        page.screenshot(new Page.ScreenshotOptions()
                .setPath(Project.ROOT.resolve("itests/target/screenshots/" + name + ".png")));
        return this;
    }

    @Override
    public void close() {
        page.context().close();
        assertThat(complaints).isEmpty();
    }
}
