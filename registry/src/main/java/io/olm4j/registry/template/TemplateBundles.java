package io.olm4j.registry.template;

import io.olm4j.registry.render.RenderedBundle;
import java.io.IOException;
import java.util.List;

/** Renders the bundles that a template names. */
@FunctionalInterface
public interface TemplateBundles {
    /** In the order of the images. */
    List<RenderedBundle> render(List<String> images) throws IOException, InterruptedException;
}
