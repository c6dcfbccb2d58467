import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  // Windows share the display's keyboard focus.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  // A test that passes the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
})
