import {
  choose,
  click,
  expect,
  LOST_CHARIOT,
  load,
  mainLine,
  pieceOn,
  press,
  review,
  searchOn,
  serve,
  test,
} from "./fixtures.js";

test("lines, arrows and variations, which a reload keeps", async ({ page }) => {
  await load(page, "1. 炮二平五 马8进7");
  await expect(page.locator("#lines .score")).toHaveCount(3);
  await expect(page.locator("#board .arrow")).toHaveCount(3);
  await expect(page.locator("#engine-detail")).toContainText(/Depth \d/);
  await press(page, "Next move");
  await click(page, "h7", "e7");
  await expect(page.locator("#moves .variation")).toHaveText("1…C8.5");
  await press(page, "Settings");
  await choose(page, "h2e2");
  await choose(page, "Western");
  await page.keyboard.press("Escape");

  await page.reload();
  await expect(page.locator("#moves [aria-current]")).toHaveText("1…h7e7");
  await expect(pieceOn(page, "e7").locator(".figure")).toBeVisible();
  await press(page, "Make this the main line");
  await expect(mainLine(page)).toHaveText(["h2e2", "h7e7"]);
  await press(page, "Delete from this move");
  await expect(mainLine(page)).toHaveText(["h2e2"]);
  await expect(page.locator("#moves .variation")).toHaveText("1…h9g7");
});

test("a review marks the blunder, and its graph can be clicked", async ({ page }) => {
  await load(page, LOST_CHARIOT);
  await page.getByRole("checkbox", { name: "Engine" }).uncheck();
  await review(page);
  await expect(page.locator("#moves .value")).toHaveCount(8);
  await expect(mainLine(page).nth(5)).toHaveText("R9.6??");
  const graph = page.locator("#graph");
  const width = (await graph.boundingBox())?.width ?? 0;
  await graph.click({ position: { x: (width * 6) / 8, y: 20 } });
  await expect(page.locator("#remark")).toContainText(/3… R9\.6\?\?.*Blunder.*Best was/);
  await page.reload();
  await expect(page.locator("#graph circle.blunder").first()).toBeVisible();
});

test("the search tree unfolds to its cuts", async ({ page }) => {
  await choose(page, "Analyse");
  await page.getByRole("checkbox", { name: "Engine" }).uncheck();
  await choose(page, "Why this move");
  await expect(page.locator("#board .share")).toHaveCount(32);
  await expect(page.locator("#tree-summary")).toContainText("of the 1,964 positions");
  await expect(page.locator("#tree > .max > details")).toHaveCount(44);
  await page.locator("#tree summary", { hasText: "cut" }).first().click();
  await expect(page.locator("#tree .min .level")).toContainText("Black takes the lowest");
  await expect(page.locator("#tree .cut s").first()).toBeVisible();

  await choose(page, "Minimax");
  await choose(page, "3");
  await expect(page.locator("#tree-summary")).toContainText("all 81,630 positions");
  await page.locator("#tree summary").first().click();
  await page.locator("#tree .min summary").first().click();
  await expect(page.locator("#tree .min .max .best")).toHaveCount(1);
  await expect(page.locator("#tree .cut")).toHaveCount(0);
});

test("the editor refuses an impossible position, and sets up a possible one", async ({ page }) => {
  await choose(page, "Set up");
  await press(page, "Clear");
  await press(page, "Red elephant");
  await click(page, "a9");
  await expect(page.locator("#draft-problem")).toHaveText(
    "Red’s elephant can never reach the marked point.",
  );
  await expect(page.locator("#board .check")).toHaveAttribute("data-square", "a9");
  await expect(page.locator("#analyse-draft")).toBeDisabled();
  await click(page, "a9");
  await press(page, "Red chariot");
  await click(page, "a1");
  await press(page, "Analyse");
  await expect(page.locator("#engine-score")).toContainText("+#");
});

test("two tabs keep their own games, and closing one stops its search @server", async ({
  page,
  context,
  request,
}) => {
  const searches = async () => (await (await request.get("/api/v1/about")).json()).searches;
  await searchOn(page);
  await load(page, "1. h2e2");
  const other = await context.newPage();
  await other.goto("/");
  await expect(mainLine(other)).toHaveText(["C2.5"]);
  await load(other, "1. c3c4");
  await page.reload();
  await expect(mainLine(page)).toHaveText(["C2.5"]);
  await expect.poll(searches).toBe(2);
  await other.close();
  await expect.poll(searches).toBe(1);
});

test("the page waits for a server that has gone, and goes on @server", async ({ page }) => {
  const first = await serve();
  await page.goto(first.address);
  await expect(page.locator("#status")).toHaveText("Your move");
  await first.stop();
  await click(page, "h2", "e2");
  await expect(page.locator("#waiting")).toContainText("not answering");
  await expect(page.locator("#status")).toContainText("Waiting for the server");
  const second = await serve(new URL(first.address).port);
  try {
    await expect(mainLine(page)).toHaveCount(2);
    await expect(page.locator("#waiting")).toBeHidden();
  } finally {
    await second.stop();
  }
});
