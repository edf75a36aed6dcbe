package javafx.util;

import java.util.AbstractMap;
import java.util.Objects;

/** LeetCode has JavaFX's pair, which no current JDK comes with. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Pair && super.equals(other);
    }

    /** An entry's own hash is key ^ value, on which the cells of a grid collide. */
    @Override
    public int hashCode() {
        return 31 * Objects.hashCode(getKey()) + Objects.hashCode(getValue());
    }
}
