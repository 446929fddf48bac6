package io.olm4j.cli.mirror;

import io.olm4j.image.ImageReference;
import io.olm4j.image.StoredManifest;

/**
 * One manifest to copy.
 *
 * @param name its repository at the source, with the tag that it is to have, or else its digest
 * @param height 0 for an image, and for an index one more than what it lists, which must be stored first
 * @param attachment whether it holds the signatures of another, or lists what refers to that
 */
record PlannedManifest(ImageReference name, StoredManifest manifest, int height, boolean attachment) {}
