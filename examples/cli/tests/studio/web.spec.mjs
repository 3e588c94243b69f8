import { expect } from '@playwright/test';
import { flow, test } from './rig.mjs';
import { serveSite } from './site.mjs';

test('an order, with each sort of check', async ({ page, project, person }) => {
  const site = await serveSite();
  await person.open(project.flow(['record', '--base-url', site]));
  await page.getByLabel('Viewport').fill('1000x640');
  await person.picture('setup');
  await person.button('Start recording').click();
  await person.isRecording();
  await page.getByLabel('Address').fill(site);
  await page.keyboard.press('Enter');
  await person.isRecording();

  await person.check('Verify the Pay button is disabled', /button Pay/);
  await person.click('Add', 1);
  await person.check('Verify "Added" is visible in the row for "Sorrel"', 'Added');
  await person.click('Delivery', 0, 0.02);
  await person.click(/textfield Name/);
  await page.keyboard.type('Ida "Idx');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('y" Ås');
  await page.keyboard.press('Tab');
  await page.keyboard.press('End');
  await page.keyboard.type(' East');
  await person.click(/combobox Pot/);
  await person.picture('options');
  await page.getByRole('option', { name: 'Clay' }).click();
  await person.click('Gift wrap', -1);
  await page.getByLabel('Try a step').fill('The bank is a stub here');
  await person.button('Add as note').click();
  await person.click(/button Pay/);
  await person.button('Accept').click();
  await person.button('Check').click();
  await person.click(/text Clay pot/);
  await person.picture('check');
  await page.getByRole('dialog').getByRole('button').first().click();
  await person.button('Request').click();
  await person.choose('Verify a POST request to /api/pay returned 201');
  await person.button('Visual').click();
  await person.click('Delivery', 0, 0.9);
  await page.getByRole('dialog').getByRole('textbox').fill('title');
  await person.choose('Run');

  await page.getByLabel('Search elements').fill('button add');
  await page.locator('#tree').getByRole('button').nth(2).click();
  await expect(page.locator('#details')).toContainText('Click "Add" in the row for "Lovage"');
  await expect(page.locator('#mark')).toBeVisible();
  await person.picture('inspect');

  await person.review();
  await person.replay();
  await page.getByLabel('Step 3', { exact: true }).click();
  await person.picture('review');
  expect(project.files()).toEqual([]);
  await person.save();
  expect(project.read('tests/recording.flow')).toBe(
    flow(`
      @viewport 1000x640
      Go to /
      Verify the Pay button is disabled
      Click "Add" in the row for "Sorrel"
      Verify "Added" is visible in the row for "Sorrel"
      Fill "Name" with 'Ida "Idy" Ås'
      Fill "Town" with "Oslo East"
      Select "Clay" from "Pot"
      Tick "Gift wrap"
      # The bank is a stub here
      Click the Pay button
      Accept the alert
      Verify 'Clay pot, wrapped, for Ida "Idy" Ås in Oslo East' is visible
      Verify a POST request to /api/pay returned 201
      Verify "Delivery" matches the screenshot "title"`),
  );
  await project.replay(['--base-url', site]);

  await person.button('Export').click();
  await person.button('Playwright').click();
  await expect(page.locator('#export pre')).toContainText('test.step(');
  await person.picture('export');
  const [download] = await Promise.all([page.waitForEvent('download'), person.button('Download').click()]);
  await download.saveAs(`${project.folder}/tests/${download.suggestedFilename()}`);
  // Playwright keeps baselines of its own.
  const passed = await project.playwright(site, {}, '--update-snapshots');
  expect(passed.code, passed.text).toBe(0);

  project.write(
    'tests/recording.spec.mjs',
    project.read('tests/recording.spec.mjs').replace('name: "Sorrel"', 'name: "Fennel"'),
  );
  expect((await project.playwright(site)).text).toMatch(/1 failed\n.*/);
});

test('menus, pickers, uploads, drags, frames, tabs and a page that loads more', async ({ page, project, person }) => {
  const site = await serveSite();
  await person.open(project.flow(['record', '/', '--base-url', site]));
  await person.isRecording();
  await page.mouse.move(...(await person.find('More')));
  await person.click('Garden planner');
  await person.click(/textfield Sow on/, 0, 0.9);
  await page.getByLabel('Value').fill('2031-04-05');
  await person.button('Set').click();
  await person.click(/slider Water/, 0, 0.74);
  await person.click('Attach a plan');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), person.button('Choose files…').click()]);
  await chooser.setFiles({ name: 'beds #1.txt', mimeType: 'text/plain', buffer: Buffer.from('four beds') });
  await person.find(/four beds/);
  await person.click(/^button/, 1);
  await person.drag(await person.find('Beans'), await person.find('Dill'));
  await person.click(/^checkbox/, 1);
  await person.click('Drop', 0);
  await page.mouse.dblclick(...(await person.find('Mulch')));
  await person.click(/textfield Tag/);
  await page.keyboard.type('herbs\n');
  await page.mouse.move(...(await person.find(/Done:/)));
  await page.mouse.wheel(0, 2000);
  await person.find('Compost');
  await page.mouse.wheel(0, 2000);
  await person.click('Compost');
  await page.mouse.wheel(0, -2000);
  await person.click('Help');
  await person.check('Verify "Sow after the last frost" is visible', /heading Sow/);
  await person.button('Planner').click();
  await page.getByRole('tab', { name: 'Device' }).click();
  await expect(page.getByRole('form', { name: 'Wi-Fi' }).getByRole('button', { name: 'Off' })).toBeDisabled();
  await expect(page.getByRole('form', { name: 'Wi-Fi' })).toContainText('A browser has no airplane mode or Wi-Fi');
  await person.button('Dark').click();
  await person.check('Verify "By night" is visible', 'By night');
  await person.picture('device');
  const done =
    'Done: 2031-04-05; water 3; four beds; binned; Chard Dill Beans; mulched; no weed; renaming; herbs; composted;';
  await person.check(`Verify "${done}" is visible`, /Done:/);

  await person.review();
  await person.save();
  expect(project.read('tests/recording.flow')).toBe(
    flow(`
      Go to /
      Hover over "More"
      Click "Garden planner"
      Fill "Sow on" with "2031-04-05"
      Fill "Water" with "3"
      Upload "beds #1.txt" to "Attach a plan"
      Click the trash icon
      Drag "Beans" after "Dill"
      Tick the checkbox next to "Mulch"
      Click "Drop" next to "Weed"
      Double-click "Mulch"
      Fill "Tag" with "herbs"
      Press Enter
      Scroll down until "Compost" is visible
      Click "Compost"
      Click "Help"
      Switch to the new browser tab
      Verify "Sow after the last frost" is visible
      Switch to the first browser tab
      Switch to dark mode
      Verify "By night" is visible
      Verify "${done}" is visible`),
  );
  await project.replay(['--base-url', site]);
  await project.passesUnderPlaywright(site);
});
