import { defineConfig } from "@playwright/test";
import { onPath } from "./tests/browsers";

const PORT = process.env.PORT ?? "41873";

/** Every test runs under a subfolder, where an absolute address would break. */
const FOLDER = "/some/folder/";

const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // No test is timed. These only end one that hangs, and leave room for a slow, busy machine.
  timeout: 600_000,
  expect: { timeout: 120_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}${FOLDER}`,
    viewport: { width: 1280, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    actionTimeout: 120_000,
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${FOLDER}`,
    cwd: import.meta.dirname,
    url: `http://127.0.0.1:${PORT}${FOLDER}`,
    timeout: 120_000,
  },
});
