import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  // Windows share the display's keyboard focus.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: 'list',
})
