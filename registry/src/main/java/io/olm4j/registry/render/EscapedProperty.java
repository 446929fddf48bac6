package io.olm4j.registry.render;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A property from a bundle's {@code metadata} folder. In these alone, opm's JSON escapes what HTML would act on. */
@SuppressWarnings({"serial", "unchecked"}) // Both come from ObjectNode's own declaration.
final class EscapedProperty extends ObjectNode {
    private static final CharacterEscapes MARKUP = new CharacterEscapes() {
        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            "<>&".chars().forEach(character -> codes[character] = ESCAPE_STANDARD);
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int character) {
            return null;
        }
    };

    EscapedProperty() {
        super(JsonNodeFactory.instance);
    }

    @Override
    public void serialize(JsonGenerator out, SerializerProvider provider) throws IOException {
        out.setCharacterEscapes(MARKUP);
        super.serialize(out, provider);
        out.setCharacterEscapes(null);
    }
}
