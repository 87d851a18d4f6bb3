package io.corvid.http;

import io.corvid.api.http.Passwords;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Checks passwords with whichever service has them at present. They come and go with the cluster; listeners stay. */
@Component(service = LivePasswords.class)
public final class LivePasswords implements Passwords {
    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Passwords passwords;

    @Override
    public boolean match(String user, String password) throws IOException {
        Passwords current = passwords;
        if (current == null) {
            throw new IOException("the node is not part of its cluster at present");
        }
        return current.match(user, password);
    }
}
