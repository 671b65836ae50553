// Sending a picture to the deck's art/, which may have another of that name.
import { ApiError, upload } from "./api.js";
import { ask } from "./messages.js";

/**
 * Returns the route's answer, or false if the user gave up.
 * @param {string} path
 * @param {File} file
 * @param {Record<string, string>} [query]
 */
export async function uploadPicture(path, file, query = {}) {
  try {
    return await upload(path, file, query);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "file-exists")) throw error;
    const question = `The deck has another picture called ${file.name}. If you replace it, every card that shows it will change.`;
    const answer = await ask(question, "Replace it", "Keep both");
    return answer !== "" && upload(path, file, { ...query, [answer === "Keep both" ? "beside" : "replace"]: "yes" });
  }
}
